package com.example.layout;

class Picture {

    private final int width;
    private final int height;

    Picture(int width, int height) {
        this.width = width;
        this.height = height;
    }

    int width() {
        return width > 0 ? width : (height * 4) / 3;
    }

    int height() {
        return height > 0 ? height : (width() * 3) / 4;
    }
}
