package nl.haven.yard;

public class Gatehouse {

    public static void main(String[] args) {
        System.out.println(new ReeferStack().size());
    }
}
