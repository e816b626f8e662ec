package fi.kuura.sauna;

public class Tenant {

    public static String current() {
        return "north";
    }
}
