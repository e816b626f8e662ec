package com.example.till;

import java.beans.PropertyChangeListener;
import java.beans.PropertyChangeSupport;

class Item {

    private final PropertyChangeSupport changes = new PropertyChangeSupport(this);
    private long cents;

    void addListener(PropertyChangeListener listener) {
        changes.addPropertyChangeListener(listener);
    }

    long getCents() {
        return cents;
    }

    void setCents(long value) {
        long old = cents;
        cents = value;
        changes.firePropertyChange("cents", old, value);
    }
}
