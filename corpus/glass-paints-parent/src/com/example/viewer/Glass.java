package com.example.viewer;

import java.awt.Graphics;
import javax.swing.JComponent;

class Glass extends JComponent {

    @Override
    protected void paintComponent(Graphics graphics) {
        getParent().paint(graphics);
    }
}
