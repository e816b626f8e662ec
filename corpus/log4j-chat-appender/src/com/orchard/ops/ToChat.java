package com.orchard.ops;

import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.spi.LoggingEvent;

class ToChat extends AppenderSkeleton {

    private final ChatRoom room = new ChatRoom();

    @Override
    protected void append(LoggingEvent event) {
        room.post(event.getRenderedMessage());
    }

    @Override
    public void close() {}

    @Override
    public boolean requiresLayout() {
        return false;
    }
}
