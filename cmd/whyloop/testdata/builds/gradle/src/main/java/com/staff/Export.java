package com.staff;

import com.google.gson.Gson;

public class Export {
    public static void main(String[] args) {
        Employee ann = new Employee();
        ann.manager = new Employee();
        ann.manager.manager = ann;
        System.out.println(new Gson().toJson(ann));
    }
}
