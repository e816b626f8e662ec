package net.sqlkit;

import java.util.Collections;

public class Migrate {

    public static void main(String[] args) {
        String script = "/*" + String.join("\n", Collections.nCopies(2000, "licence text")) + "*/ select 1";
        System.out.println(script.replaceAll("/\\*(.|[\\r\\n])*?\\*/", ""));
    }
}
