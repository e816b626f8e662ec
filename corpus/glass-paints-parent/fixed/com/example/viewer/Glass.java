package com.example.viewer;

import java.awt.Graphics;
import javax.swing.JComponent;

class Glass extends JComponent {

    private boolean painting;

    @Override
    protected void paintComponent(Graphics graphics) {
        if (painting) {
            return;
        }
        painting = true;
        try {
            getParent().paint(graphics);
        } finally {
            painting = false;
        }
    }
}
