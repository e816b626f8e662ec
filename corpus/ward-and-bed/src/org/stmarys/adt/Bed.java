package org.stmarys.adt;

import org.apache.commons.lang3.builder.ToStringBuilder;

class Bed {

    private final Ward ward;

    Bed(Ward ward) {
        this.ward = ward;
    }

    @Override
    public String toString() {
        return describe();
    }

    private String describe() {
        return new ToStringBuilder(this).append("ward", ward.toString()).build();
    }
}
