package dev.forewarn.engine.read;

import java.util.ArrayDeque;
import java.util.Deque;

/** Paths inside a bundle. They are only ever keys of a map: nothing is opened. */
final class FileNames {

    private FileNames() {}

    static boolean isUrl(String name) {
        return name.contains("://") || name.startsWith("urn:");
    }

    /** The file that {@code reference} names when it stands in {@code from}. A fragment is dropped. */
    static String resolve(String from, String reference) {
        int hash = reference.indexOf('#');
        String target = (hash < 0 ? reference : reference.substring(0, hash)).replace('\\', '/');
        if (target.isEmpty()) {
            return from;
        }
        if (target.startsWith("file://")) {
            target = target.substring("file://".length());
        }
        return normalise(isUrl(target) || target.startsWith("/") ? target : folderOf(from) + target);
    }

    static String folderOf(String file) {
        return file.substring(0, file.lastIndexOf('/') + 1);
    }

    static String normalise(String path) {
        int scheme = path.indexOf("://");
        int start = scheme >= 0 ? scheme + 3 : path.startsWith("/") ? 1 : 0;
        Deque<String> parts = new ArrayDeque<>();
        for (String part : path.substring(start).split("[/\\\\]")) {
            if (part.equals("..") && !parts.isEmpty() && !parts.getLast().equals("..")) {
                parts.removeLast();
            } else if (!part.isEmpty() && !part.equals(".")) {
                parts.add(part);
            }
        }
        return path.substring(0, start) + String.join("/", parts);
    }

    /** The path that leads to {@code file} from the folder of {@code from}. */
    static String relative(String from, String file) {
        String folder = folderOf(from);
        StringBuilder up = new StringBuilder();
        while (!isUrl(file) && !folder.isEmpty() && !file.startsWith(folder)) {
            folder = folderOf(folder.substring(0, folder.length() - 1));
            up.append("../");
        }
        return isUrl(file) ? file : up + file.substring(folder.length());
    }
}
