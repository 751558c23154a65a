package makegrade;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;

/** Edits a class file so that certain calls go through a guard. See chapter 4 of the JVM's spec. */
final class Redirect {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, SIGNATURE = 12;
    private static final int IINC = 0x84, TABLE_SWITCH = 0xAA, LOOKUP_SWITCH = 0xAB, WIDE = 0xC4;
    private static final int INVOKE_VIRTUAL = 0xB6, INVOKE_STATIC = 0xB8;
    private static final int POOL_COUNT = 8;

    /**
     * The size of a constant by its tag, and of an instruction by its opcode, where it is fixed.
     */
    private static final String CONSTANT_SIZES = "000559933555500435533";
    private static final String INSTRUCTION_SIZES = "1111111111111111"
        + "2323322222111111"
        + "1111111111111111"
        + "1111112222211111"
        + "1".repeat(64) + "1111311111111111"
        + "1111111113333333"
        + "3333333332001111"
        + "1133333335532311"
        + "3311043355";

    private final ByteBuffer file;

    /** Where each constant's contents start. */
    private final int[] constants;

    private final int poolEnd;
    private final ByteArrayOutputStream added = new ByteArrayOutputStream();
    private final Set<Integer> redirected = new HashSet<>();
    private int count;

    private Redirect(byte[] original) {
        file = ByteBuffer.wrap(original.clone());
        count = file.getChar(POOL_COUNT);
        constants = new int[count];
        int at = POOL_COUNT + 2;
        for (int i = 1; i < count; i++) {
            int tag = file.get(at);
            constants[i] = at + 1;
            at += tag == UTF8 ? 3 + file.getChar(at + 1) : CONSTANT_SIZES.charAt(tag) - '0';
            i += tag == LONG || tag == DOUBLE ? 1 : 0;
        }
        poolEnd = at;
    }

    /**
     * ORIGINAL, calling GUARD's static method of the same name for each instance method whose
     * "its/Class.name" matches PATTERN. The instance comes first, as an Object.
     */
    static byte[] calls(byte[] original, String pattern, String guard) throws IOException {
        Redirect edit = new Redirect(original);
        for (int i = 1; i < edit.constants.length; i++) {
            edit.redirectConstant(i, pattern, guard);
        }
        return edit.redirected.isEmpty() ? original : edit.finish();
    }

    private void redirectConstant(int index, String pattern, String guard) throws IOException {
        int at = constants[index];
        if (at == 0 || file.get(at - 1) != METHOD) {
            return;
        }
        int owner = constants[file.getChar(at)], signature = constants[file.getChar(at + 2)];
        if ((textAt(owner) + "." + textAt(signature)).matches(pattern)) {
            String type = "(Ljava/lang/Object;" + textAt(signature + 2).substring(1);
            file.putChar(at, add(CLASS, add(guard)));
            file.putChar(at + 2, add(SIGNATURE, file.getChar(signature), add(type)));
            redirected.add(index);
        }
    }

    private String textAt(int reference) {
        int at = constants[file.getChar(reference)];
        return new String(file.array(), at + 2, file.getChar(at), StandardCharsets.UTF_8);
    }

    private char add(String text) throws IOException {
        added.write(UTF8);
        new DataOutputStream(added).writeUTF(text);
        return (char) count++;
    }

    private char add(int tag, char... references) throws IOException {
        added.write(tag);
        new DataOutputStream(added).writeChars(new String(references));
        return (char) count++;
    }

    private byte[] finish() throws IOException {
        int fields = poolEnd + 8 + 2 * file.getChar(poolEnd + 6);
        editMembers(editMembers(fields));
        file.putChar(POOL_COUNT, (char) count);
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.write(file.array(), 0, poolEnd);
        added.writeTo(whole);
        whole.write(file.array(), poolEnd, file.limit() - poolEnd);
        return whole.toByteArray();
    }

    /** Returns the end of the list of fields or methods that begins at START. */
    private int editMembers(int start) {
        int at = start + 2;
        for (int members = file.getChar(start); members > 0; members--) {
            int attributes = file.getChar(at + 6);
            for (at += 8; attributes > 0; attributes--, at += 6 + file.getInt(at + 2)) {
                if (textAt(at).equals("Code")) {
                    editCode(at + 14, file.getInt(at + 10));
                }
            }
        }
        return at;
    }

    private void editCode(int start, int size) {
        for (int at = start; at < start + size; at = nextInstruction(start, at)) {
            if (opcode(at) == INVOKE_VIRTUAL && redirected.contains((int) file.getChar(at + 1))) {
                file.put(at, (byte) INVOKE_STATIC);
            }
        }
    }

    private int opcode(int at) {
        return Byte.toUnsignedInt(file.get(at));
    }

    private int nextInstruction(int start, int at) {
        int table = at + 4 - (at - start) % 4;
        switch (opcode(at)) {
            case TABLE_SWITCH:
                return table + 12 + 4 * (file.getInt(table + 8) - file.getInt(table + 4) + 1);
            case LOOKUP_SWITCH:
                return table + 8 + 8 * file.getInt(table + 4);
            case WIDE:
                return at + (opcode(at + 1) == IINC ? 6 : 4);
            default:
                return at + INSTRUCTION_SIZES.charAt(opcode(at)) - '0';
        }
    }
}
