package io.glimpse;

import fi.kuura.sauna.Tenant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

public class Probe {

    static final Map<String, Integer> CALLS = new ConcurrentHashMap<>();

    public static void onMethodEnter(String method) {
        CALLS.merge(tag(method), 1, Integer::sum);
    }

    private static String tag(String method) {
        return Tenant.current() + ":" + method;
    }
}
