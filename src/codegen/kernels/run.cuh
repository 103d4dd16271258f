// A thread adds its elements to a reducer in short runs, with rising positions. A reducer that has a quicker
// way for those specialises this.

template <class Reducer>
struct Run {
  template <class Element>
  __device__ void add(Reducer& total, Element element, Index position) {
    total.add(element, position);
  }
  __device__ void end(Reducer&) {}
};
