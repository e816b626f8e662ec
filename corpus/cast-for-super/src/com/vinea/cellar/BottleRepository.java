package com.vinea.cellar;

class BottleRepository extends Repository<String> {

    @Override
    void save(String label) {
        Repository<String> base = this;
        base.save(label.strip());
    }
}
