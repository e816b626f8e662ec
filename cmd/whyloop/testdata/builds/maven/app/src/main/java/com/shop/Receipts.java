package com.shop;

import org.springframework.stereotype.Service;

@Service
public class Receipts {
    public String print(Object subject) {
        return "Receipt: " + subject;
    }
}
