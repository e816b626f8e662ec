package fi.kuura.sauna;

public class Main {

    public static void main(String[] args) {
        System.out.println(new Booking().guests());
    }
}
