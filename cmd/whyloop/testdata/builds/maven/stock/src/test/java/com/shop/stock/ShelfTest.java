package com.shop.stock;

import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class ShelfTest {
    @Test
    public void hasALabel() {
        assertEquals("A1", new Shelf().getLabel());
    }
}
