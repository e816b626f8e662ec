package org.stmarys.adt;

public class Admit {

    public static void main(String[] args) {
        Ward ward = new Ward();
        ward.beds.put("4a", new Bed(ward));
        System.out.printf("admitted to %s%n", ward);
    }
}
