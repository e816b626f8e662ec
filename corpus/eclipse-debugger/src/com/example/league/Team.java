package com.example.league;

class Team extends Group<Player> {
}
