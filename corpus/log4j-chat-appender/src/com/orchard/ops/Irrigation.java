package com.orchard.ops;

import org.apache.log4j.Logger;

public class Irrigation {

    public static void main(String[] args) {
        Logger.getRootLogger().addAppender(new ToChat());
        Logger.getLogger(Irrigation.class).warn("valve 3 is stuck");
    }
}
