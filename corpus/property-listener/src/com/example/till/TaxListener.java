package com.example.till;

import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;

class TaxListener implements PropertyChangeListener {

    private final Item item;

    TaxListener(Item item) {
        this.item = item;
    }

    @Override
    public void propertyChange(PropertyChangeEvent event) {
        item.setCents(item.getCents() + 40);
    }
}
