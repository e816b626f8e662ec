package game;

class World {

    private static World instance;
    private final Hud hud;

    private World() {
        hud = Hud.get();
    }

    static World get() {
        if (instance == null) {
            instance = new World();
        }
        return instance;
    }
}
