package game;

class Hud {

    private static Hud instance;

    private Hud() {}

    World world() {
        return World.get();
    }

    static Hud get() {
        if (instance == null) {
            instance = new Hud();
        }
        return instance;
    }
}
