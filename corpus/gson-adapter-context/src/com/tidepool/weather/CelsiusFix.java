package com.tidepool.weather;

import com.google.gson.JsonDeserializationContext;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonElement;
import java.lang.reflect.Type;

class CelsiusFix implements JsonDeserializer<Reading> {

    @Override
    public Reading deserialize(JsonElement json, Type type, JsonDeserializationContext context) {
        Reading reading = context.deserialize(json, type);
        reading.temp -= 273.15;
        return reading;
    }
}
