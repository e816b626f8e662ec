package aero.roster;

import java.util.List;

public class Reconcile {

    public static void main(String[] args) {
        System.out.println(List.of(load()).contains(load()));
    }

    private static Leg load() {
        Leg leg = new Leg();
        leg.crew = new Crew();
        leg.crew.legs = new Leg[] { leg };
        return leg;
    }
}
