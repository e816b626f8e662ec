package de.brandtsoft.lizenz;

public class Starter {

    public static void main(String[] args) throws Exception {
        Class.forName("de.brandtsoft.kern.Anwendung", true, new Tresor());
    }
}
