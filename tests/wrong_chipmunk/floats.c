/* As in a build with CP_USE_DOUBLES=0. */
float cpAreaForCircle(float inner, float outer) {
    return 3.14159265F * (outer * outer - inner * inner);
}
