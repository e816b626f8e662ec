package io.stash.client;

public class Put {

    public static void main(String[] args) {
        new Multipart().pump(0);
    }
}
