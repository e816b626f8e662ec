package dev.example.stubs;

public class Generate {

    public static void main(String[] args) {
        System.out.println(new Signatures().render(Enum.class.getTypeParameters()[0]));
    }
}
