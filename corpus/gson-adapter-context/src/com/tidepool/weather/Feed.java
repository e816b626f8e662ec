package com.tidepool.weather;

import com.google.gson.GsonBuilder;

public class Feed {

    public static void main(String[] args) {
        System.out.println(
            new GsonBuilder()
                .registerTypeAdapter(Reading.class, new CelsiusFix())
                .create()
                .fromJson("{\"temp\":280}", Reading.class)
                .temp
        );
    }
}
