package com.example.print;

class Booklet {

    static int sheetsFor(int pages) {
        if (pages == 0) {
            return 0;
        }
        return 1 + sheetsFor(pages - 2);
    }
}
