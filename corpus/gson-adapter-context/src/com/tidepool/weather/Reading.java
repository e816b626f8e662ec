package com.tidepool.weather;

class Reading {

    double temp;
}
