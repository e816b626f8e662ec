package com.example.config;

import java.util.HashMap;
import java.util.Map;

public class Startup {

    public static void main(String[] args) {
        Map<String, String> values = new HashMap<>();
        values.put("app.home", "${data.dir}/..");
        values.put("data.dir", "${app.home}/data");
        System.out.println(new Settings(values).resolve("data.dir"));
    }
}
