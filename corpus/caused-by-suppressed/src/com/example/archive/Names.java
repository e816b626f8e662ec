package com.example.archive;

class Names {

    static String escape(String name) {
        return name.indexOf('&') < 0 ? name : escape(name.replaceFirst("&", "&amp;"));
    }
}
