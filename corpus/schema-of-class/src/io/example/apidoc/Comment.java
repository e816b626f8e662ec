package io.example.apidoc;

class Comment {

    String text;
    Comment replyTo;
}
