package io.example.apidoc;

public class Publish {

    public static void main(String[] args) {
        System.out.println(new SchemaGenerator().schemaForType(Comment.class));
    }
}
