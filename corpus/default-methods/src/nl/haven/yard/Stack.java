package nl.haven.yard;

interface Stack {
    int size();

    default boolean isEmpty() {
        return size() == 0;
    }
}
