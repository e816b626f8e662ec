package com.example.library;

record Book(String title, Author author) {}
