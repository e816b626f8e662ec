package com.acme.shop;

import java.util.function.Supplier;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.util.function.SingletonSupplier;

/** A bean whose lazy value asks for itself, through a class of Spring's. */
public class Shop {
    private final Supplier<String> banner = SingletonSupplier.of(this::compose);

    private String compose() {
        return "Welcome to " + banner.get();
    }

    public static void main(String[] args) {
        SpringApplication application = new SpringApplication(Shop.class);
        application.setWebApplicationType(WebApplicationType.NONE);
        System.out.println(application.run(args).getBean(Shop.class).banner.get());
    }
}
