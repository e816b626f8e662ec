package aero.roster;

import org.apache.commons.lang3.builder.EqualsBuilder;

class Leg {

    String number = "AY101";
    Crew crew;

    @Override
    public boolean equals(Object o) {
        return (
            o instanceof Leg other &&
            new EqualsBuilder().append(number, other.number).append(crew, other.crew).isEquals()
        );
    }
}
