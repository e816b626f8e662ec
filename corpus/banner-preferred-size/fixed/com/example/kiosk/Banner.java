package com.example.kiosk;

import java.awt.Dimension;
import javax.swing.JComponent;

class Banner extends JComponent {

    @Override
    public Dimension getPreferredSize() {
        return new Dimension(getParent().getWidth(), 40);
    }
}
