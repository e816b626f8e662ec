package com.shop;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Two endpoints overflow in one loop of java.util.regex, each with a pattern of its own. */
@SpringBootApplication
@RestController
public class Shop {
    public static void main(String[] args) {
        SpringApplication.run(Shop.class, args);
    }

    @GetMapping("/ready")
    String ready() {
        return "ready";
    }

    @GetMapping("/review")
    boolean review() {
        return "ab ".repeat(9000).matches("(\\w|\\s)*");
    }

    @GetMapping("/login")
    boolean login() {
        return "xy.".repeat(9000).matches("([a-z]|\\.)+");
    }
}
