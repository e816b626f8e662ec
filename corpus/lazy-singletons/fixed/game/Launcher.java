package game;

public class Launcher {

    public static void main(String[] args) {
        System.out.println(World.get() == Hud.get().world());
    }
}
