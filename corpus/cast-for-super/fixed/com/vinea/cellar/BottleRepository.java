package com.vinea.cellar;

class BottleRepository extends Repository<String> {

    @Override
    void save(String label) {
        super.save(label.strip());
    }
}
