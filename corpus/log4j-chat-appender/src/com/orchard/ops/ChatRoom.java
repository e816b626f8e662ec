package com.orchard.ops;

import java.util.ArrayDeque;
import java.util.Queue;
import org.apache.log4j.Logger;

class ChatRoom {

    private static final Logger LOG = Logger.getLogger(ChatRoom.class);
    private final Queue<String> outbox = new ArrayDeque<>();

    void post(String text) {
        LOG.debug("posting a message");
        outbox.add(text);
    }
}
