/** The console's cookies, its protection against cross-site request forgery (CSRF), and its security headers. */
@NullMarked
package dev.forewarn.console.security;

import org.jspecify.annotations.NullMarked;
