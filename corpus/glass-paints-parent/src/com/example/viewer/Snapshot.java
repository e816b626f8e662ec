package com.example.viewer;

import java.awt.image.BufferedImage;
import javax.swing.JPanel;

public class Snapshot {

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        JPanel page = new JPanel(null);
        page.setSize(20, 20);
        page.add(new Glass()).setSize(10, 10);
        BufferedImage image = new BufferedImage(20, 20, BufferedImage.TYPE_INT_RGB);
        page.paint(image.createGraphics());
        System.out.println("painted " + image.getWidth() + " px");
    }
}
