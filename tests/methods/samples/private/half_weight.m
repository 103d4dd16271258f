function weight = half_weight()
    weight = 0.5;
end
