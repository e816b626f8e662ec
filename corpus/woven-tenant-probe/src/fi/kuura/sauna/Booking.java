package fi.kuura.sauna;

public class Booking {

    public int guests() {
        return 4;
    }
}
