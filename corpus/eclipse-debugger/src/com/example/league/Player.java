package com.example.league;

class Player {

    private final String name;
    private final Team team;

    Player(String name, Team team) {
        this.name = name;
        this.team = team;
        team.add(this);
    }

    @Override
    public String toString() {
        return name + " of " + team;
    }
}
