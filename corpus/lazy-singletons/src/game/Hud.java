package game;

class Hud {

    private static Hud instance;
    private World world;

    private Hud() {
        setup();
    }

    private void setup() {
        world = World.get();
    }

    static Hud get() {
        if (instance == null) {
            instance = new Hud();
        }
        return instance;
    }
}
