package com.example.league;

public class Roster {

    public static void main(String[] args) {
        System.out.println(new Player("Goalkeeper", new Team()));
    }
}
