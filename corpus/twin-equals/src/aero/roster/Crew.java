package aero.roster;

import java.util.Arrays;

class Crew {

    Leg[] legs;

    @Override
    public boolean equals(Object o) {
        return o instanceof Crew other && Arrays.equals(legs, other.legs);
    }
}
