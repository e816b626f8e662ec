package com.example.kiosk;

import java.awt.BorderLayout;
import javax.swing.JPanel;

public class Screen {

    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        JPanel page = new JPanel(new BorderLayout());
        page.add(new Banner(), BorderLayout.NORTH);
        System.out.println(page.getPreferredSize().height + " px");
    }
}
