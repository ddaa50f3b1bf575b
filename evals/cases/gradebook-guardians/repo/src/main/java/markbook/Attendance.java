package markbook;

import java.time.LocalDate;
import java.util.List;

public final class Attendance {
    public enum Code { PRESENT, LATE, ABSENT, EXCUSED }

    public record Entry(String studentId, String sectionId, LocalDate day, Code code) {}

    private final AttendanceStore store;

    public Attendance(AttendanceStore store) {
        this.store = store;
    }

    public void take(String sectionId, LocalDate day, List<Entry> entries) {
        if (day.isAfter(LocalDate.now())) {
            throw new IllegalArgumentException("attendance cannot be taken ahead of the day");
        }
        store.replace(sectionId, day, entries);
    }

    public double rate(String studentId, SchoolYear year) {
        List<Entry> entries = store.between(studentId, year.start(), year.end());
        long there = entries.stream().filter(e -> e.code() == Code.PRESENT || e.code() == Code.LATE).count();
        return entries.isEmpty() ? 1.0 : (double) there / entries.size();
    }
}
