package com.example.archive;

class Names {

    static String escape(String name) {
        return name.replace("&", "&amp;");
    }
}
