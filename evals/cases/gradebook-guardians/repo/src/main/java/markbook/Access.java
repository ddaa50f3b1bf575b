package markbook;

public final class Access {
    public enum Role { STUDENT, TEACHER, COUNSELLOR, PRINCIPAL }

    private final Roster roster;

    public Access(Roster roster) {
        this.roster = roster;
    }

    public boolean canRead(User user, Student student) {
        return switch (user.role()) {
            case STUDENT -> user.id().equals(student.id());
            case TEACHER -> roster.teaches(user.id(), student.id());
            case COUNSELLOR, PRINCIPAL -> user.school().equals(student.school());
        };
    }

    public boolean canSee(User user, Mark mark) {
        return canRead(user, mark.student()) && (mark.published() || user.role() == Role.TEACHER);
    }
}
