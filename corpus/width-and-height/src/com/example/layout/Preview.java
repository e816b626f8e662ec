package com.example.layout;

public class Preview {

    public static void main(String[] args) {
        System.out.println(new Picture(0, 0).width() + " px");
    }
}
