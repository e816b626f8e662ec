package com.example.till;

import java.beans.PropertyChangeEvent;
import java.beans.PropertyChangeListener;

class TaxListener implements PropertyChangeListener {

    private final Item item;
    private boolean updating;

    TaxListener(Item item) {
        this.item = item;
    }

    @Override
    public void propertyChange(PropertyChangeEvent event) {
        if (updating) {
            return;
        }
        updating = true;
        try {
            item.setCents(item.getCents() + 40);
        } finally {
            updating = false;
        }
    }
}
